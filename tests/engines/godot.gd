# Prints what Godot makes of hero.tres, as one line of JSON.
extends SceneTree

func _init():
	var frames = load("res://art/hero.tres")
	var found = {}
	for name in frames.get_animation_names():
		var list = []
		for i in frames.get_frame_count(name):
			var texture = frames.get_frame(name, i)
			var region = texture.region
			list.append([region.position.x, region.position.y, region.size.x, region.size.y,
					texture.margin.position.x, texture.margin.position.y,
					texture.get_width(), texture.get_height(), texture.atlas.resource_path.get_file()])
		found[name] = {"loop": frames.get_animation_loop(name), "frames": list,
				"milliseconds": round(1000 * list.size() / frames.get_animation_speed(name))}
	print("found ", JSON.print(found))
	quit()
