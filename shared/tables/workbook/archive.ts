/** Unpacks the XML parts of a workbook, within a limit that does not rest on the sizes that the archive claims. */
import { Unzip, UnzipInflate } from 'fflate';
import { InputError } from '../../base/errors';
import { formatBytes } from '../../base/format';
import { LIMITS } from '../../base/limits';

/** Deflate expands by up to 1,032 times, so this bounds what one step can allocate. */
const STEP_BYTES = 1 << 12;

export function damaged(): InputError {
  return new InputError('This workbook is damaged or cut short. Open it in a spreadsheet and save it again.');
}

export function tooLarge(): InputError {
  const packed = formatBytes(LIMITS.documentBytes);
  const unpacked = formatBytes(LIMITS.unpackedWorkbookBytes);
  return new InputError(
    `This is past the limit for a workbook, ${packed} or ${unpacked} unpacked. Copy the table into a new one.`,
  );
}

/** The text of each part by its path, in lower case. QuestionSettings other than XML are listed, but left empty. */
export function unpack(bytes: Uint8Array): Map<string, string> {
  if (bytes.length > LIMITS.documentBytes) throw tooLarge();
  const parts = new Map<string, string>();
  let unpackedBytes = 0;
  const archive = new Unzip((file) => {
    const path = file.name.toLowerCase().replaceAll('\\', '/');
    parts.set(path, '');
    if (!/^xl\/.*\.(xml|rels)$/.test(path)) return;
    const decoder = new TextDecoder();
    let text = '';
    file.ondata = (error, data, isLast) => {
      if (error) throw error;
      if ((unpackedBytes += data.length) > LIMITS.unpackedWorkbookBytes) throw tooLarge();
      text += decoder.decode(data, { stream: !isLast });
      if (isLast) parts.set(path, text);
    };
    file.start();
  });
  archive.register(UnzipInflate);
  try {
    for (let at = 0; at < bytes.length; at += STEP_BYTES) {
      archive.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
    }
  } catch (error) {
    throw error instanceof InputError ? error : damaged();
  }
  return parts;
}
