/** What a designer is given in place of a blank page. */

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

export const emptyPack = (title: string): string => `pack: 1
title: ${title}

chapter: First chapter
`;
