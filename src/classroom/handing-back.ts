import { InputError } from '../engine/errors.js';
import { quoted } from '../engine/text.js';
import type { Student } from '../repository/student.js';
import { type MatchedRoster, openRoster, type RosterFiles } from './rosters/open.js';
import type { Person, RosterRow } from './rosters/roster.js';
import { SITES } from './sites/index.js';
import { namePart } from './sites/site.js';

/** Where each bot's page goes in a zip that a site takes in bulk. */
export interface HandingBack {
  /** By the bot's name. A team's page has a path for each member, unless the site gives it to them all. */
  readonly pathsOf: ReadonlyMap<string, readonly string[]>;
  readonly warnings: readonly string[];
  /** How to upload the zip. */
  readonly advice: readonly string[];
}

/** Somebody to whom a page goes. Without `student`, the page only has their name. */
interface Recipient {
  readonly name: string;
  readonly student?: Student;
}

function recipientIn({ roster, teamBots }: MatchedRoster<Person>, row: RosterRow, bot: Person): Recipient {
  const { name, id } = row;
  const { site } = roster;
  const own = bot.student?.site === site ? bot.student : undefined;
  // For group work the site reads every number as a group's, so a member's own would reach another team.
  if (roster.hasGroupIds && (roster.teamColumn !== undefined || (own && teamBots.has(bot))))
    return { name, student: own };
  if (site && id !== undefined) return { name, student: { ...own, site, id, name, late: false } };
  return { name, student: bot.student };
}

/** With no roster, each page goes to whoever the download names. */
export function planHandingBack(people: readonly Person[], files: RosterFiles | undefined): HandingBack {
  const matched = files && openRoster(files, people);
  const recipients: [Person, Recipient][] = matched
    ? [...matched.botOf].map(([row, bot]) => [bot, recipientIn(matched, row, bot)])
    : people.map((bot) => [bot, bot]);
  const sites = new Set(recipients.flatMap(([, { student }]) => student?.site ?? []));
  if (matched?.roster.site) sites.add(matched.roster.site);
  const pathsOf = new Map<string, string[]>();
  const ownerOf = new Map<string, Person>();
  const warnings = [...(matched?.notes ?? [])];
  const plainPath = (name: string, number: number = 1): string => {
    const path = `${namePart(name)}${number > 1 ? ` (${number})` : ''}.html`;
    return ownerOf.has(path.toLowerCase()) ? plainPath(name, number + 1) : path;
  };
  for (const [bot, { name, student }] of recipients) {
    const path = student ? SITES[student.site].pagePath?.(student) : sites.size === 0 ? plainPath(name) : undefined;
    const owner = path && ownerOf.get(path.toLowerCase());
    if (owner && owner !== bot)
      throw new InputError(`the bots ${quoted(owner.name)} and ${quoted(bot.name)} are one student`);
    if (!path)
      warnings.push(
        `the site's ids for ${quoted(name)} are not known, so their page is not in the zip; export --bot ${quoted(bot.name)} writes it`,
      );
    const isForGroup = matched && (matched.teamBots.has(bot) || matched.roster.teamColumn !== undefined);
    if (owner && !isForGroup)
      warnings.push(`the roster has no id for ${quoted(name)}, so only the member who handed in gets the page`);
    if (!path || owner) continue;
    ownerOf.set(path.toLowerCase(), bot);
    pathsOf.set(bot.name, [...(pathsOf.get(bot.name) ?? []), path]);
  }
  if (pathsOf.size === 0)
    throw new InputError(
      "no page can be named as the site wants it: that takes the ids in the site's own download. Give --out a folder instead",
    );
  const inRoster = new Set(recipients.map(([bot]) => bot));
  for (const { name } of people.filter((bot) => !inRoster.has(bot)))
    warnings.push(`${quoted(name)} is not in the roster, so gets no page`);
  return { pathsOf, warnings, advice: [...sites].flatMap((site) => SITES[site].uploadAdvice ?? []) };
}
