class_name Kinds

enum Tile { WALL, TELEPORTER = 4, CONVEYOR, MOSS }
enum Heading { NORTH, EAST, SOUTH, WEST }
