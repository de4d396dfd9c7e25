import { InputError } from '../base/errors';
import { formatNumber } from '../base/format';
import { LIMITS } from '../base/limits';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from('"\\,[]{}', (mark) =>
  mark.charCodeAt(0),
);

function refusal(text: string, at: number, fault: string): InputError {
  let line = 1;
  for (let end = text.indexOf('\n'); end >= 0 && end < at; end = text.indexOf('\n', end + 1)) line += 1;
  return new InputError(`At line ${line}, this JSON ${fault}.`);
}

/** Checks the limits before parsing, since parsed values take many times the memory of their text. */
export function refuseOutsizedJson(text: string): void {
  const { jsonDepth, jsonValues } = LIMITS;
  let depth = 0;
  let values = 0;
  let isInString = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) isInString = !isInString;
    else if (isInString) at += code === BACKSLASH ? 1 : 0;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth -= 1;
    else if (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT) {
      if (code !== COMMA && ++depth > jsonDepth) {
        throw refusal(text, at, `is nested past the limit of ${jsonDepth} levels, so it is not Headroom's`);
      }
      if (++values > jsonValues) {
        throw refusal(text, at, `is past the limit of ${formatNumber(jsonValues)} values. Split it into smaller files`);
      }
    }
  }
}
