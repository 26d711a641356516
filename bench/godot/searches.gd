extends SceneTree
## Godot's part of bench/features.py.


func _initialize() -> void:
	var solver := LoopwrightSolver.new()
	for search: Dictionary in JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])):
		var task := ClassDB.class_get_integer_constant("LoopwrightSolver", "TASK_" + search.task)
		solver.timeout_seconds = search.seconds
		var began := Time.get_ticks_usec()
		var level := LoopwrightLevel.new()
		level.load_file(search.path)
		var status: int = solver.run(level, task).status
		print(status, " ", (Time.get_ticks_usec() - began) / 1e6)
	quit()
