import { textCell, type Cell } from '../grid';
import { walk } from './xml';

/** A workbook writes a line break as _x000D_. */
export function stringCell(text: string): Cell {
  return textCell(text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16))));
}

/** Joins the runs of a string that changes its font midway. */
export class RichText {
  private text = '';
  private beforeRun = '';

  close(name: string, content: string): void {
    if (name === 't') {
      this.beforeRun = this.text;
      this.text += content;
    }
    // That run was a guide to pronouncing Japanese.
    if (name === 'rPh') this.text = this.beforeRun;
  }

  take(): Cell {
    const cell = stringCell(this.text);
    this.text = '';
    return cell;
  }
}

export function readSharedStrings(xml: string): Cell[] {
  const strings: Cell[] = [];
  const text = new RichText();
  walk(xml, { close: (name, content) => (name === 'si' ? strings.push(text.take()) : text.close(name, content)) });
  return strings;
}
