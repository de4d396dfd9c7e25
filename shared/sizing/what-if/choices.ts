/** The command line loads these without their schema, which would slow every command. */

export const INPUT_NAMES = [
  'syn-flood',
  'rules',
  'flow-size',
  'packet-size',
  'class-share',
  'tls-share',
  'ipsec-share',
  'udp-timeout',
  'tcp-closed-timeout',
  'tcp-half-open-timeout',
  'tcp-established-timeout',
] as const;
export const HA_MODES = ['active-passive', 'active-active'] as const;
export const HA_MEMBERS = { min: 2, max: 64 };
