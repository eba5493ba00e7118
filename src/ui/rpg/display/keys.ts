/** The keys that the RPG's menus do not show beside a choice. The manual lists them too. */
export const RPG_KEYS = {
  command: { keys: [':'], hint: 'command', help: 'type a command, such as :save' },
  tactics: { keys: ['i'], hint: 'tactics', help: "roles, moves and the enemies' patterns" },
  advice: { keys: ['a'], hint: 'advice', help: "before a fight, follow Agent P's advice" },
  bestMove: { keys: ['w'], hint: 'hint', help: 'what would Agent P do?' },
  tryAgain: { keys: ['t'], hint: 'try again', help: 'after a loss, try again from its costliest turn, with no reward' },
} as const;
