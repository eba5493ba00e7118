/** The keys of a contest's results. The screen offers those that apply, and the manual lists them all. */
export const RESULT_KEYS = {
  open: { keys: ['enter'], help: "a bot's games, or watch the chosen game" },
  nextPane: { keys: ['tab', 'shift-tab'], help: 'the standings, the games, or head to head' },
  report: { keys: ['w'], hint: 'why it loses', help: "the chosen bot's report" },
  watchLive: { keys: ['v'], hint: 'watch live', help: 'open a game that is being played' },
  charts: { keys: ['c'], help: 'change between the charts and the tables' },
  notes: { keys: ['o'], hint: 'notes', help: 'who is excluded and why, amendments, skipped files, and aliases' },
  resume: { keys: ['r'], hint: 'resume', help: 'play the games that are left' },
  grade: { keys: ['g'], hint: 'grade', help: 'grades and feedback' },
  broadcast: { keys: ['P'], hint: 'broadcast', help: 'show the games to an audience, with no result given away' },
  knockout: { keys: ['K'], hint: 'knockout', help: 'a final among the best bots' },
  export: { keys: ['E'], hint: 'export', help: 'export as web pages' },
  folder: { keys: ['f'], help: 'the folder with the tables and recordings' },
} as const;
