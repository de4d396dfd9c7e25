import { Button, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { templateCsv, TEMPLATES, templateXlsx, type Template } from '../../shared/devices/templates';
import { fileNameFor } from '../../shared/explain/report';
import { READ_ONLY } from '../api/queries';
import { ErrorAlert } from '../components/error-alert';
import { download } from '../download';

const FORMATS = ['xlsx', 'csv'] as const;

async function downloadTemplate([template, format]: [Template, (typeof FORMATS)[number]]): Promise<void> {
  const content =
    format === 'xlsx' ? await templateXlsx(template) : new Blob([templateCsv(template)], { type: 'text/csv' });
  download(content, fileNameFor(`${template.id} template`, format));
}

export function TemplateLinks(): ReactElement {
  const fetchTemplate = useMutation({ ...READ_ONLY, mutationFn: downloadTemplate });
  return (
    <>
      <Group gap="xs" style={{ columnGap: 24 }}>
        <Text size="sm" fw={600}>
          Templates
        </Text>
        {TEMPLATES.map((template) => (
          <Group key={template.id} gap={6}>
            <Text size="sm">{template.title}</Text>
            {FORMATS.map((format) => (
              <Button
                key={format}
                variant="default"
                size="compact-xs"
                aria-label={`${template.title} template as ${format.toUpperCase()}`}
                onClick={() => fetchTemplate.mutate([template, format])}
              >
                {format.toUpperCase()}
              </Button>
            ))}
          </Group>
        ))}
      </Group>
      <ErrorAlert error={fetchTemplate.error} />
    </>
  );
}
