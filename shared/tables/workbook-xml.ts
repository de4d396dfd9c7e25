/**
 * Unpacks a workbook's zip archive, and walks the XML of its parts. The size limit counts the bytes that really come
 * out, since an archive may misstate its sizes.
 */
import { Unzip, UnzipInflate } from 'fflate';
import { Parser } from 'saxen';
import { InputError } from '../base/errors';
import { formatBytes } from '../base/format';
import { LIMITS } from '../base/limits';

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

/** The text of each part, by its path in lower case. Parts other than XML are listed, but left empty. */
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

export type Attributes = Partial<Record<string, string>>;

interface Visitor {
  open?: (name: string, attributes: () => Attributes) => void;
  /** @param text What stands before the end tag, which for an element without children is its content. */
  close?: (name: string, text: string) => void;
}

/** Programs differ in the prefixes that they give to namespaces. */
function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

export function walk(xml: string, { open, close }: Visitor): void {
  let text = '';
  new Parser()
    .on('openTag', (name, attributes, decode) => {
      text = '';
      open?.(localName(name), () =>
        Object.fromEntries(Object.entries(attributes()).map(([key, value]) => [localName(key), decode(value)])),
      );
    })
    .on('text', (piece, decode) => (text += decode(piece)))
    .on('cdata', (piece) => (text += piece))
    .on('closeTag', (name) => close?.(localName(name), text))
    .on('error', () => {
      throw damaged();
    })
    .parse(xml);
}

/** The attributes of every element with this name, optionally only of those inside another. */
export function elementsNamed(xml: string, wanted: string, inside?: string): Attributes[] {
  const found: Attributes[] = [];
  let isInside = inside === undefined;
  walk(xml, {
    open(name, attributes) {
      if (name === inside) isInside = true;
      if (name === wanted && isInside) found.push(attributes());
    },
    close(name) {
      if (name === inside) isInside = false;
    },
  });
  return found;
}
