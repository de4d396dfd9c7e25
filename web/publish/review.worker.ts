/** Reads and checks an upload off the page's thread, since a long table takes seconds. */
import '../lib/zod-config';
import { messageOf } from '../../shared/base/errors';
import { openUpload, reviewUpload, tablesOfUpload } from '../../shared/calibrate/read-uploads';
import type { Review } from '../../shared/devices/read-sheets';
import type { Content } from '../../shared/tables/content';
import type { Grid } from '../../shared/tables/grid';
import { documentBytesOf } from '../lib/read-file';

export interface ReviewRequest {
  /** A file, or its tables once they have been edited. */
  upload: File | readonly Grid[];
  /** The vendor that is signed in, if any. */
  publisher: string | null;
}

export interface Reviewed extends Review {
  /** None for JSON, or for a file that could not be opened. */
  grids: readonly Grid[];
}

async function review({ upload, publisher }: ReviewRequest): Promise<Reviewed> {
  try {
    const content: Content =
      upload instanceof File ? await openUpload(await documentBytesOf(upload)) : { grids: upload };
    const all = 'grids' in content ? content.grids : [];
    const tables = tablesOfUpload(all);
    // If no header was recognised, every worksheet is shown, so that the user can correct the header.
    const grids = tables.length > 0 && upload instanceof File ? tables : all.filter(({ rows }) => rows.length > 0);
    return { ...reviewUpload(content, publisher), grids };
  } catch (error) {
    return { grids: [], sheets: [], errors: [{ message: messageOf(error) }], warnings: [] };
  }
}

addEventListener(
  'message',
  ({ data }: MessageEvent<ReviewRequest>) => void review(data).then((done) => postMessage(done)),
);
