# Times Godot 3's autotiler on the terrain of a CSV file, which the benchmark writes:
#
#   godot3-server --path . -s autotile.gd --terrain=FILE
#
# Prints "result NANOSECONDS_PER_TILE MICROSECONDS_PER_EDIT". Nothing is drawn.
extends SceneTree

const EDIT_COUNT = 20000


func _init():
	var rows = read_rows()
	var size = rows.size()
	var map = TileMap.new()
	map.tile_set = make_blob_tile_set(4)
	for y in size:
		for x in size:
			map.set_cell(x, y, int(rows[y][x]))

	var start_time = OS.get_ticks_usec()
	map.update_bitmask_region()
	var tile_nanoseconds = (OS.get_ticks_usec() - start_time) * 1000.0 / (size * size)

	var shapes = {}
	for cell in map.get_used_cells().slice(0, 100000):
		shapes[map.get_cell_autotile_coord(cell.x, cell.y)] = true

	var cells = []
	seed(1)
	for _edit in EDIT_COUNT:
		cells.append(Vector2(randi() % size, randi() % size))
	start_time = OS.get_ticks_usec()
	for cell in cells:
		map.set_cellv(cell, (map.get_cellv(cell) + 1) % 4)
		map.update_bitmask_area(cell)
	var edit_microseconds = float(OS.get_ticks_usec() - start_time) / EDIT_COUNT

	map.free()
	# A run that picked no transitions has timed nothing.
	if shapes.size() > 12:
		print("result %f %f" % [tile_nanoseconds, edit_microseconds])
	quit()


func read_rows():
	var file = File.new()
	for argument in OS.get_cmdline_args():
		if argument.begins_with("--terrain="):
			file.open(argument.trim_prefix("--terrain="), File.READ)
	var rows = []
	for line in file.get_as_text().split("\n", false):
		rows.append(line.split(","))
	return rows


# The 47 shapes of Godot's "3x3 minimal" mode. Its bits go row by row over the 3x3 block.
func get_blob_masks():
	var sides_of_corner = {1: 2 | 8, 4: 2 | 32, 64: 8 | 128, 256: 32 | 128}
	var masks = []
	for mask in 512:
		var is_valid = (mask & 16) != 0
		for corner in sides_of_corner:
			var sides = sides_of_corner[corner]
			is_valid = is_valid and ((mask & corner) == 0 or (mask & sides) == sides)
		if is_valid:
			masks.append(mask)
	return masks


func make_blob_tile_set(terrain_count):
	var tiles = TileSet.new()
	var masks = get_blob_masks()
	for terrain in terrain_count:
		tiles.create_tile(terrain)
		tiles.tile_set_tile_mode(terrain, TileSet.AUTO_TILE)
		tiles.autotile_set_bitmask_mode(terrain, TileSet.BITMASK_3X3_MINIMAL)
		for index in masks.size():
			tiles.autotile_set_bitmask(terrain, Vector2(index, 0), masks[index])
	return tiles
