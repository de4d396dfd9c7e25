import { Parser } from 'saxen';
import { damaged } from './archive';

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
