const MAX_TRIES = 6;
const MAX_DEPTH = 40;
/** An array or an object that holds no other stays on one line up to this length. */
const MAX_FLAT_LENGTH = 60;
const TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\],:]|[^\s{}[\],:"]+/g;

export interface JsonInLine {
  readonly before: string;
  readonly json: string;
  readonly after: string;
  readonly value: unknown;
}

/** Where the bracket at `start` is closed, unless the nesting is too deep to lay out. */
function endOf(text: string, start: number): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(TOKEN)) {
    depth += Number(token === '{' || token === '[') - Number(token === '}' || token === ']');
    if (depth === 0) return start + index + 1;
    if (depth > MAX_DEPTH) break;
  }
  return undefined;
}

/** The JSON object, or array of more than one item, that a line holds. A tag such as `[12]` is not one. */
export function findJson(text: string): JsonInLine | undefined {
  const found = [...text.matchAll(/[{[]/g)].slice(0, MAX_TRIES).flatMap(({ index }) => {
    const json = text.slice(index, endOf(text, index) ?? index);
    try {
      const value: unknown = JSON.parse(json);
      return /[:,]/.test(json)
        ? { before: text.slice(0, index), json, after: text.slice(index + json.length), value }
        : [];
    } catch {
      return [];
    }
  });
  return found.sort((a, b) => b.json.length - a.json.length)[0];
}

/** Only the spacing changes. `JSON.stringify` would round a 64-bit hash, and sort keys that are numbers. */
export function layOutJson(json: string): string[] {
  const tokens = json.match(TOKEN) ?? [];
  const spaced = (token: string): string => (token === ',' || token === ':' ? `${token} ` : token);
  const lines = [''];
  let depth = 0;
  const add = (text: string): void => void lines.push(lines.pop() + text);
  const newLine = (): void => void lines.push('  '.repeat(depth));
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    if (token === '{' || token === '[') {
      const next = tokens.findIndex((other, at) => at > index && /^[{}[\]]$/.test(other));
      const flat = tokens
        .slice(index, next + 1)
        .map(spaced)
        .join('');
      const isFlat = /[}\]]/.test(tokens[next]) && flat.length <= MAX_FLAT_LENGTH && (depth > 0 || token === '[');
      add(isFlat ? flat : token);
      if (isFlat) index = next;
      else {
        depth++;
        newLine();
      }
    } else if (token === '}' || token === ']') {
      depth--;
      newLine();
      add(token);
    } else if (token === ',') {
      add(token);
      newLine();
    } else add(spaced(token));
  }
  return lines;
}
