const MAX_DIGITS = 6;

function shortestForm(value: number, width: number): string | undefined {
  const plain = String(value).replace('+', '');
  if (plain.length <= width) return plain;
  const size = Math.abs(value);
  if (size < 1 && plain.length === width + 1 && /^-?0\./.test(plain)) return plain.replace('0.', '.');
  if (size >= 0.001 && size < 1000) return undefined;
  const forms = [...(size >= 1000 ? [`${value / 1000}k`] : []), value.toExponential().replace('+', '')];
  return forms.find((form) => form.length <= width);
}

/** A number in at most `width` characters, as exactly as that allows; nothing when it cannot be done. */
export function shortNumber(value: number, width: number): string {
  let form = shortestForm(value, width);
  for (let digits = Math.min(width, MAX_DIGITS); !form && digits > 0; digits--) {
    form = shortestForm(Number(value.toPrecision(digits)), width);
  }
  return form ?? '';
}
