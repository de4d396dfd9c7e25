import { Checkbox, Group, SimpleGrid, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { CLAIM_FIELDS, CLAIM_LABELS, INSPECTIONS, type ClaimField } from '../../../shared/devices/claims';
import { FEATURE_LABELS } from '../../../shared/devices/configurations';
import { FEATURES, type Feature, type Sheet } from '../../../shared/devices/sheet';
import { NumberField } from '../../fields/fields';
import { BIT_RATE, RATE } from '../../fields/notations';
import { explained } from '../../glossary/explain';
import { BLANK_DATASHEET } from './blanks';

const SWITCHES: Feature[] = [...INSPECTIONS, 'tls'];

interface DatasheetFormProps {
  sheet: Sheet;
  edit: (change: Partial<Sheet>) => void;
}

/** Beside measured costs the claims are only for comparison, so few are asked for. Without costs they are all there is. */
export function DatasheetForm({ sheet, edit }: DatasheetFormProps): ReactElement {
  const { firewall, ips, datasheet, features } = sheet;
  const isDerived = !firewall && !ips;
  const compared: Partial<Record<ClaimField, unknown>> = { largePacketBitsPerSecond: firewall, ipsBitsPerSecond: ips };
  const fields = CLAIM_FIELDS.filter((field) => isDerived || compared[field] || (datasheet?.[field] ?? null) !== null);
  const toggle = (switched: Feature, isOn: boolean): void =>
    edit({ features: FEATURES.filter((feature) => (feature === switched ? isOn : features.includes(feature))) });
  return (
    <>
      {isDerived && (
        <>
          <Text size="sm">
            With no costs above, they are derived from the datasheet’s figures, for what is switched on:
          </Text>
          <Group gap="md">
            {SWITCHES.map((feature) => (
              <Checkbox
                key={feature}
                size="xs"
                label={FEATURE_LABELS[feature]}
                checked={features.includes(feature)}
                onChange={({ target }) => toggle(feature, target.checked)}
              />
            ))}
          </Group>
          <Text size="xs" c="dimmed">
            {explained('What they mean: IPS, NGFW, threat protection, TLS decryption, IPsec, IMIX.')}
          </Text>
        </>
      )}
      <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs">
        {fields.map((field) => (
          <NumberField
            key={field}
            path={`device.datasheet.${field}`}
            label={`Datasheet: ${CLAIM_LABELS[field]}`}
            size="xs"
            placeholder="unknown"
            notation={field.endsWith('BitsPerSecond') ? BIT_RATE : RATE}
            value={datasheet?.[field] ?? null}
            onChange={(value) =>
              edit({ datasheet: { ...BLANK_DATASHEET, ...datasheet, transcribedFrom: null, [field]: value } })
            }
          />
        ))}
      </SimpleGrid>
    </>
  );
}
