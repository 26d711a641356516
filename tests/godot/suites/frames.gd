extends "../suite.gd"
## Rules that need real frames: they await, move by physics, or leave work for later.

const WALK := LoopwrightSolver.TASK_WALK
const SIDE := 64


## A walker on a line, who wins at 2. `style` says how a move takes effect.
class Walker:
	extends LoopwrightRules
	var style: String
	var x := 0.0
	var past: Array[float] = []
	var timer: Timer

	func _init(how: String) -> void:
		style = how

	func _commands() -> Array:
		return ["left", "right"]

	func _key() -> float:
		return x

	func _cell(key: float) -> Vector2i:
		return Vector2i(int(key), 0)

	func _execute(command: StringName) -> void:
		past.append(x)
		var to := clampf(x + (1 if command == &"right" else -1), 0, 3)
		var tree := Engine.get_main_loop() as SceneTree
		match style:
			"await":
				await tree.create_tween().tween_property(self, "x", to, 0.2).finished
				_arrive(to)
			"tween":
				tree.create_tween().tween_property(self, "x", to, 0.2).finished.connect(_arrive.bind(to))
			"deferred":
				_arrive.call_deferred(to)
			"late":
				x = to
				(func() -> void: _arrive(x)).call_deferred()
			"timer":
				x = to
				_arrive_later(tree)
			"timer to win":
				x = to
				if x == 2:
					_arrive_later(tree)
			"Timer to win":
				x = to
				if x == 2:
					timer.start(0.2)
			"failing":
				await tree.process_frame
				push_error("no such door")

	func _undo(_command: StringName) -> void:
		x = past.pop_back()

	func _arrive_later(tree: SceneTree) -> void:
		await tree.create_timer(0.2).timeout
		_arrive(x)

	func _arrive(to: float) -> void:
		x = to
		if x == 2:
			win()


## Sokoban by a ray, in a world of its own.
class Pusher:
	extends LoopwrightRules
	var world := SubViewport.new()
	var ray := RayCast2D.new()
	var crate := CharacterBody2D.new()
	var goal: Vector2
	var past := []

	func _commands() -> Array:
		return ["left", "right"]

	func _build(level: LoopwrightLevel) -> bool:
		ray.position = level.find_cells(&"player")[0] * SIDE
		goal = level.find_cells(&"target")[0] * SIDE
		_add(crate, level.find_cells(&"crate")[0])
		for cell in level.find_cells(&"wall"):
			_add(StaticBody2D.new(), cell)
		world.add_child(ray)
		(Engine.get_main_loop() as SceneTree).root.add_child(world)
		return true

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE:
			for node: Node in [ray, crate, world]:
				node.free()

	func _key() -> Vector2:
		return Vector2(ray.position.x, crate.position.x)

	func _execute(command: StringName) -> void:
		past.append(_key())
		var by := Vector2(SIDE if command == &"right" else -SIDE, 0)
		ray.target_position = by
		ray.force_raycast_update()
		if ray.get_collider() == crate and not crate.test_move(crate.transform, by):
			crate.position += by
		elif ray.is_colliding():
			return
		ray.position += by
		if crate.position == goal:
			win()

	func _undo(_command: StringName) -> void:
		var key: Vector2 = past.pop_back()
		ray.position.x = key.x
		crate.position.x = key.y

	func _add(body: Node2D, cell: Vector2i) -> void:
		var shape := CollisionShape2D.new()
		shape.shape = RectangleShape2D.new()
		body.add_child(shape)
		body.position = cell * SIDE
		world.add_child(body)


func row(cells: String) -> LoopwrightLevel:
	return level_of("mode: walk\nmap:\n%s\nlegend:\nc = crate\nt = target\n" % cells, Pusher)


func test_a_move_that_ends_in_a_later_frame_is_waited_for() -> void:
	await process_frame
	for style: String in ["await", "tween", "deferred", "late"]:
		var rules := Walker.new(style)
		same((await in_background(rules, WALK)).get("solution"), ["right", "right"], style)
		same([rules.x, rules.past.size(), Engine.time_scale], [0.0, 0, 1.0], style)
	# With no time to spare, a frame passes after every call.
	var hurried := LoopwrightSolver.new()
	hurried.slice_seconds = 0.000001
	for style: String in ["deferred", "late"]:
		var rules := Walker.new(style)
		hurried.start(rules, WALK)
		same([(await hurried.finished).get("solution"), rules.x], [["right", "right"], 0.0], style)
	var finder := LoopwrightPathfinder.new()
	finder.start(Walker.new("await"), Vector2i(1, 0))
	same((await finder.finished).commands, ["right"])


func test_a_call_that_cannot_wait_refuses_and_leaves_the_objects_as_they_were() -> void:
	var rules := Walker.new("await")
	rules.x = 1
	same(run(rules, WALK).status, INVALID)
	printed("use start()")
	await create_timer(0.3).timeout
	same([rules.x, rules.past.size()], [1.0, 0])
	same(LoopwrightPathfinder.new().find_path(Walker.new("tween"), Vector2i(1, 0)).status, INVALID)
	printed("starts a tween")
	same(run(Walker.new("deferred"), WALK).status, INVALID)
	printed("no command changes")
	await create_timer(0.3).timeout


func test_a_win_after_a_timer_that_is_not_awaited_is_not_missed() -> void:
	var timer := Timer.new()
	timer.one_shot = true
	root.add_child(timer)
	for style: String in ["timer", "timer to win", "Timer to win"]:
		for waits: bool in [true, false]:
			var rules := Walker.new(style)
			rules.timer = timer
			timer.timeout.connect(func() -> void: rules._arrive(rules.x))
			if waits:
				same((await in_background(rules, WALK)).get("solution"), ["right", "right"], style)
			else:
				same(run(rules, WALK).status, INVALID, style)
				printed("use start()")
				await create_timer(0.25).timeout
	timer.free()


func test_time_does_not_run_backward_when_frames_are_hurried() -> void:
	var least := [0.0]
	var watch := func() -> void: least[0] = minf(least[0], root.get_process_delta_time())
	process_frame.connect(watch)
	for i in 3:
		await in_background(Walker.new("await"), WALK)
		await create_timer(0.01).timeout
	process_frame.disconnect(watch)
	same(least[0] > -0.1, true)


func test_an_error_after_an_await_ends_the_search() -> void:
	same((await in_background(Walker.new("failing"), WALK)).status, INVALID)
	printed("no such door")


func test_moves_by_raycast_are_solved_across_frames() -> void:
	same((await in_background(row("#.@.c.t.#"), WALK)).get("solution"), ["right", "right", "right"])
	same((await in_background(row("#t@.c...#"), WALK)).status, NO)
	same(run(row("#.@.c.t.#"), WALK).status, INVALID)
	printed("use start()")
	same(root.get_child_count(), 0)


func test_bodies_that_are_already_in_the_scene_are_noticed() -> void:
	var rules := Pusher.new()
	rules._build(level_of(row("#.@.c.t.#").text))
	same(run(rules, WALK).status, INVALID)
	printed("moves a body")
	same((await in_background(rules, WALK)).get("steps"), 3)
	same(rules._key(), Vector2(2, 4) * SIDE)


func test_a_paced_search_can_be_cancelled_or_dropped() -> void:
	for cancels: bool in [true, false]:
		var rules := Walker.new("await")
		var solver := LoopwrightSolver.new()
		solver.start(rules, WALK)
		while rules.x == 0:
			await process_frame
		if cancels:
			solver.cancel()
			same((await solver.finished).status, STOPPED)
		solver = null
		await create_timer(0.3).timeout
		same([rules.x, rules.past.size()], [0.0, 0])
