import { InputError } from '../../errors.js';
import { quoted } from '../../text.js';

export const MAX_PARAMETERS = 20;
const LARGEST = 1e12;
const NARROWEST = 1e-9;
/** A range is tried in at least this many steps, where it has so many values. */
const STEPS = 100;

/** A number that reaches a bot as an environment variable. */
export interface Parameter {
  readonly name: string;
  readonly start: number;
  readonly low: number;
  readonly high: number;
  readonly isWhole: boolean;
}

/** A value for each parameter. */
export type Setting = readonly number[];

/** Such a name already means something to the referee or the system. */
const RESERVED = /^(?:BLASTDECK_.*|PATH|HOME|TMPDIR|LANG)$/i;
const NUMBER = /^[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?$/i;

/** From the texts as they were typed. It is whole when all three are: "1.0" makes it a fraction. */
export function makeParameter(name: string, start: string, low: string, high: string): Parameter {
  if (!/^[A-Za-z_]\w{0,63}$/.test(name))
    throw new InputError(`the name ${quoted(name)} must be up to 64 letters, digits and _, and start with no digit`);
  if (RESERVED.test(name)) throw new InputError(`the variable ${name} has another use; choose another name`);
  const texts = Object.entries({ start, low, high });
  for (const [field, text] of texts) {
    if (!NUMBER.test(text)) throw new InputError(`${name}: ${field} is ${quoted(text)}, not a number such as 3 or 0.5`);
    if (Math.abs(Number(text)) > LARGEST) throw new InputError(`${name}: ${field} is beyond the limit of ±1e12`);
  }
  const isWhole = texts.every(([, text]) => !text.includes('.') && Number.isInteger(Number(text)));
  // Adding 0 turns -0 into 0.
  const parameter = { name, start: Number(start) + 0, low: Number(low) + 0, high: Number(high) + 0, isWhole };
  if (parameter.low >= parameter.high)
    throw new InputError(`${name}: the range ${low}..${high} must go from a lower number to a higher one`);
  if (parameter.high - parameter.low < NARROWEST * Math.max(1, Math.abs(parameter.high)))
    throw new InputError(`${name}: the range ${low}..${high} is too narrow; scale the number in the bot`);
  if (parameter.start < parameter.low || parameter.start > parameter.high)
    throw new InputError(`${name}: the start ${start} is outside its range ${low}..${high}`);
  return parameter;
}

export function parseParameter(text: string): Parameter {
  const found = /^([^=]*)=([^:]*):(.*?)\.\.(?!\.)(.*)$/.exec(text);
  if (!found || text.includes('...'))
    throw new InputError(`${quoted(text)} is not NAME=START:LOW..HIGH, such as RISK=300:0..2000`);
  const [name, start, low, high] = found.slice(1).map((part) => part.trim());
  return makeParameter(name, start, low, high);
}

/** With no exponent, which not every bot's parser reads. */
export function formatValue(value: number): string {
  const text = String(value);
  return text.includes('e')
    ? value.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 17 })
    : text;
}

export function formatParameter({ name, start, low, high, isWhole }: Parameter): string {
  const point = !isWhole && [start, low, high].every(Number.isInteger) ? '.0' : '';
  return `${name}=${formatValue(start)}${point}:${formatValue(low)}..${formatValue(high)}`;
}

export function requireTunable(parameters: readonly Parameter[]): void {
  if (parameters.length === 0) throw new InputError('name what to tune: --param NAME=START:LOW..HIGH or --params FILE');
  if (parameters.length > MAX_PARAMETERS)
    throw new InputError(`${parameters.length} parameters are over the limit of ${MAX_PARAMETERS}`);
  // Windows does not tell the variables RISK and risk apart.
  const names = parameters.map(({ name }) => name.toUpperCase());
  const twice = parameters.find((_, at) => names.indexOf(names[at]) < at);
  if (twice) throw new InputError(`the parameter ${twice.name} is given twice`);
}

/** The values that are tried, in order: round ones, both ends and the start. */
export function valuesOf({ start, low, high, isWhole }: Parameter): number[] {
  const widest = Math.max((high - low) / STEPS, isWhole ? 1 : 0);
  const power = Math.floor(Math.log10(widest));
  const digit = [5, 2].find((each) => each * 10 ** power <= widest) ?? 1;
  const step = digit * 10 ** power;
  const values = new Set([low, start, high]);
  for (let count = Math.ceil(low / step); count * step < high; count++) values.add(Number(`${count * digit}e${power}`));
  return [...values].filter((value) => value >= low && value <= high).sort((a, b) => a - b);
}

export function variablesOf(parameters: readonly Parameter[], setting: Setting): Record<string, string> {
  return Object.fromEntries(parameters.map(({ name }, at) => [name, formatValue(setting[at])]));
}
