import path from 'node:path';
import { extensionOf, placeIn, stemOf } from '../sources/files.js';

// Languages that have no toolchain here, and so need a blastdeck.json.

interface OtherLanguage {
  readonly name: string;
  readonly ending: string;
  /** `sources` are paths within the bot's folder, and `files` are all that it holds. */
  commands(sources: readonly string[], files: readonly string[]): { build?: string; run: string };
}

function interpreted(name: string, ending: string, interpreter: string): OtherLanguage {
  return { name, ending, commands: ([source]) => ({ run: `${interpreter} ${source}` }) };
}

const OTHER_LANGUAGES: readonly OtherLanguage[] = [
  {
    name: 'C#',
    ending: '.cs',
    commands([source]: readonly string[], files: readonly string[]) {
      const project = files.find((file) => extensionOf(file) === '.csproj');
      // Without a project, this needs .NET 10.
      const build = `dotnet build ${project ?? source} -c Release -o app${project ? '' : ' -p:PublishAot=false'}`;
      return { build, run: `dotnet app/${stemOf(project ?? source)}.dll` };
    },
  },
  {
    name: 'Kotlin',
    ending: '.kt',
    commands: ([source]) => ({
      build: `kotlinc ${path.posix.dirname(source)} -include-runtime -d bot.jar`,
      run: 'java -jar bot.jar',
    }),
  },
  interpreted('Ruby', '.rb', 'ruby'),
  interpreted('PHP', '.php', 'php'),
  interpreted('Lua', '.lua', 'lua'),
  interpreted('Perl', '.pl', 'perl'),
];

/** How to make a bot of `files`, if they are in one of those languages. */
export function adviceOnOtherLanguage(root: string, files: readonly string[]): string | undefined {
  const places = files.map((file) => placeIn(root, file)).sort((a, b) => a.split('/').length - b.split('/').length);
  const sourcesIn = ({ ending }: OtherLanguage): string[] => places.filter((place) => extensionOf(place) === ending);
  const language = OTHER_LANGUAGES.find((one) => sourcesIn(one).length > 0);
  if (!language) return undefined;
  const example = JSON.stringify(language.commands(sourcesIn(language), places));
  return `a bot in ${language.name} is a folder with a blastdeck.json that says how to run it, such as ${example}`;
}
