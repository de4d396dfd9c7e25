import './publish.css';
import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { DropZone } from '../components/drop-zone';
import { ErrorAlert } from '../components/error-alert';
import { Page } from '../components/page';
import { Panel } from '../components/panel';
import { explained } from '../glossary/explain';
import { lastingState } from '../lasting-state';
import { CheckPanel } from './check-panel';
import { StorePanel } from './store-panel';
import { TemplateLinks } from './template-links';
import { useReview, type Editing } from './use-review';

/** Drops are counted, so that each starts afresh. */
const useDrop = lastingState<{ files: File[]; count: number; edited: Editing['edited'] }>({
  files: [],
  count: 0,
  edited: null,
});

function Upload(editing: Editing): ReactElement {
  const fileReview = useReview(editing);
  const { review, isStale } = fileReview;
  return (
    <>
      <CheckPanel name={editing.file.name} {...fileReview} />
      {review && !isStale && review.sheets.length > 0 && <StorePanel sheets={review.sheets} />}
    </>
  );
}

export function PublishPage(): ReactElement {
  const [{ files, count, edited }, update] = useDrop();
  const [file, another] = files;
  return (
    <Page title="Publish cost sheets">
      <Panel title="1. Your figures">
        <Text size="sm">
          {explained(
            'A cost sheet holds one device or a whole product line, with measured costs or datasheet figures. Nothing is stored until the last step.',
          )}
        </Text>
        <TemplateLinks />
        <DropZone
          title="Drop a cost sheet here"
          hint="XLSX, CSV, TSV or JSON. Numbers may have units, such as 277.5 kpps, 67 µs or 5 Gbps."
          buttonLabel="Choose a cost sheet"
          pasteLabel="Or paste cells here, with their header"
          onFiles={(dropped) => update({ files: dropped, count: count + 1, edited: null })}
        />
        <ErrorAlert error={another && { message: 'Drop one file at a time. It may hold many devices.' }} />
      </Panel>
      {file && !another && (
        <Upload key={count} file={file} edited={edited} onEdit={(grids) => update({ edited: grids })} />
      )}
    </Page>
  );
}
