import { fileNameFor } from '../../shared/explain/report';

/** Long enough for any browser to have started the download. */
const KEEP_URL_MS = 60_000;

export function download(content: Blob, fileName: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

/** A plan, a profile or a sheet, as the JSON that Headroom reads back. */
export function downloadDocument(content: unknown, name: string): void {
  download(
    new Blob([`${JSON.stringify(content, null, 2)}\n`], { type: 'application/json' }),
    fileNameFor(name, 'json'),
  );
}
