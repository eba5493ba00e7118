// Stands in for re2js on a page that holds no bot's log. That package is two thirds of the script, and the few lines
// that the referee tells need no more than plain text to filter them.

export class RE2JSException extends Error {}

export const RE2JS = {
  compile(): never {
    throw new RE2JSException();
  },
};
