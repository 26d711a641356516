@tool
extends RefCounted
## Makes the scene that is open like an edited copy of itself, as one step of Godot's undo.

var _history: EditorUndoRedoManager
var _root: Node
var _copy: Node


static func apply(history: EditorUndoRedoManager, title: String, root: Node, edited: PackedScene) -> void:
	var present := PackedScene.new()
	present.pack(root)
	var edit := new()
	edit._history = history
	edit._root = root
	edit._copy = edited.instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	history.create_action(title, UndoRedo.MERGE_DISABLE, root, true)
	edit._record(_nodes_of(present.get_state()), _nodes_of(edited.get_state()), edited.get_state())
	history.commit_action()
	edit._copy.free()


# By path, what each node is and the properties that the scene stores for it, in a form to compare.
static func _nodes_of(state: SceneState) -> Dictionary[NodePath, Dictionary]:
	var nodes: Dictionary[NodePath, Dictionary] = {}
	for index in state.get_node_count():
		var stored := {}
		for property in state.get_node_property_count(index):
			var value: Variant = state.get_node_property_value(index, property)
			stored[state.get_node_property_name(index, property)] = var_to_str(_plain(value))
		var what := [state.get_node_type(index), _plain(state.get_node_instance(index))]
		nodes[state.get_node_path(index)] = {what = what, stored = stored}
	return nodes


# Each scene has its own copies of its built-in resources, which no edit changes.
static func _plain(value: Variant) -> Variant:
	if value is Array:
		return Array(value.duplicate(), TYPE_NIL, &"", null).map(_plain)
	if value is Dictionary:
		return _plain([value.keys(), value.values()])
	if value is Resource and not value.is_built_in():
		return value.resource_path
	return null if value is Object else value


func _record(before: Dictionary, after: Dictionary, edited: SceneState) -> void:
	var gone: Array[Node] = []
	var come: Array[Node] = []
	var kept: Array[NodePath] = []
	for path: NodePath in before.merged(after):
		var old := _root.get_node_or_null(path)
		var fresh := _copy.get_node_or_null(path)
		if old and fresh and (path not in before or path not in after or before[path].what == after[path].what):
			kept.append(path)
			continue
		if old and not _is_below(old, gone):
			gone.append(old)
		if fresh and not _is_below(fresh, come):
			come.append(fresh)
	# These are worked out while the new nodes still have their paths in the copy.
	var changes := []
	for path in kept:
		var was: Dictionary = before.get(path, {}).get("stored", {})
		var becomes: Dictionary = after.get(path, {}).get("stored", {})
		for property: StringName in was.merged(becomes):
			if was.get(property) != becomes.get(property) and not _is_below(_root.get_node(path), gone):
				changes.append([_root.get_node(path), property, _in_scene(_copy.get_node(path).get(property), come)])
	for node in come:
		_reconnect(node, come, edited)
	gone.reverse()
	for node in gone:
		_remove(node)
	var places := come.map(func(node: Node) -> Array: return [_in_scene(node.get_parent(), come), node.get_index()])
	for index in come.size():
		_add(come[index], places[index][0], places[index][1])
	for change: Array in changes:
		_history.add_do_property(change[0], change[1], change[2])
		_history.add_undo_property(change[0], change[1], change[0].get(change[1]))


func _is_below(node: Node, tops: Array[Node]) -> bool:
	return tops.any(func(top: Node) -> bool: return top == node or top.is_ancestor_of(node))


# A node of the copy stands for the scene's own, unless it is about to move there.
func _in_scene(value: Variant, come: Array[Node]) -> Variant:
	if value is Node and not _is_below(value, come):
		return _root.get_node_or_null(_copy.get_path_to(value))
	return value


# Points a new node's references and signals at the scene's own nodes.
func _reconnect(top: Node, come: Array[Node], edited: SceneState) -> void:
	for node in _owned(top, _copy):
		for property in node.get_property_list():
			if property.hint == PROPERTY_HINT_NODE_TYPE and property.usage & PROPERTY_USAGE_STORAGE:
				node.set(property.name, _in_scene(node.get(property.name), come))
	for index in edited.get_connection_count():
		var source := _copy.get_node(edited.get_connection_source(index))
		var target := _copy.get_node(edited.get_connection_target(index))
		if _is_below(source, [top]) and not _is_below(target, come):
			var method := Callable(_in_scene(target, come), edited.get_connection_method(index))
			var binds := edited.get_connection_binds(index)
			var flags := edited.get_connection_flags(index) | CONNECT_PERSIST
			source.connect(edited.get_connection_signal(index), method.bindv(binds) if binds else method, flags)


func _owned(top: Node, owner: Node) -> Array[Node]:
	var nodes: Array[Node] = [top]
	nodes.append_array(top.find_children("*", "", true, false))
	return nodes.filter(func(node: Node) -> bool: return node.owner == owner)


# Undo runs backward, so its calls are listed last first.
func _remove(node: Node) -> void:
	_history.add_do_method(node.get_parent(), &"remove_child", node)
	for owned in _owned(node, _root):
		_history.add_undo_property(owned, &"owner", _root)
	_history.add_undo_method(node.get_parent(), &"move_child", node, node.get_index())
	_history.add_undo_method(node.get_parent(), &"add_child", node)
	_history.add_undo_reference(node)


func _add(node: Node, parent: Node, index: int) -> void:
	var owned := _owned(node, _copy)
	node.get_parent().remove_child(node)
	_history.add_do_method(parent, &"add_child", node)
	_history.add_do_method(parent, &"move_child", node, index)
	for each in owned:
		each.owner = null
		_history.add_do_property(each, &"owner", _root)
	_history.add_do_reference(node)
	_history.add_undo_method(parent, &"remove_child", node)
