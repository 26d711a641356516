/** What a designer is given in place of a blank page. */
import { randomId } from "../ui/ids";

/** Loose on purpose, so that there is something to find and to mend. */
export const WELCOME = `name: The Courtyard
hint: A belt and a portal can do some of the walking.
loop: 4
commands: up right down left

map:
 ########
 #......#
##..#..e##
#..1...#.#
#...>.e1.#
#@......##
#########
`;

export const emptyRoom = (name: string): string => `name: ${name}

map:
#########
#.......#
#.....e.#
#.......#
#.@.....#
#.......#
#########
`;

/** Players' progress goes by the `id`, whatever the title becomes. */
export const emptyPack = (title: string, id = randomId()): string => `pack: 1
title: ${title}
id: ${id}

chapter: First chapter
`;
