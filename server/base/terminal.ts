/** What is written for a terminal. Users' text may hold control characters, with which it could drive one. */
import { printable } from '../../shared/base/errors';

/** Replaces every control character but the ends of lines. */
export function printableLines(text: string): string {
  return text.replace(/\r?\n|\p{Cc}/gu, (found) => (found.endsWith('\n') ? found : printable(found)));
}

/** JSON escapes only the first 32 control characters. This escapes the others, which changes no value. */
export function escapeControls(json: string): string {
  return json.replace(/[\u007F-\u009F]/g, (found) => `\\u00${found.charCodeAt(0).toString(16)}`);
}

/** Progress, a warning or an error, on standard error. */
export function printMessage(message: string): void {
  console.error(printableLines(message));
}
