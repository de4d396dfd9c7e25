/** What Headroom knows about a class from its name. Any other name is allowed too. */

/** `other` is ICMP, ESP, GRE and every other IP protocol. It is priced like UDP. */
export const TRANSPORTS = ['tcp', 'udp', 'other'] as const;
export type Transport = (typeof TRANSPORTS)[number];

export const TRANSPORT_LABELS: Record<Transport, string> = { tcp: 'TCP', udp: 'UDP', other: 'Other IP' };

interface KnownClass {
  label: string;
  transport: Transport | null;
}

export const BUILT_IN_CLASSES: ReadonlyMap<string, KnownClass> = new Map<string, KnownClass>([
  ['http_text', { label: 'HTTP text', transport: 'tcp' }],
  ['http_video', { label: 'HTTP video', transport: 'tcp' }],
  ['tls', { label: 'TLS', transport: 'tcp' }],
  ['ssh', { label: 'SSH', transport: 'tcp' }],
  ['smtp', { label: 'SMTP', transport: 'tcp' }],
  ['quic', { label: 'QUIC', transport: 'udp' }],
  ['dns', { label: 'DNS', transport: 'udp' }],
  ['udp_bulk', { label: 'other UDP', transport: 'udp' }],
  ['icmp', { label: 'ICMP', transport: 'other' }],
  ['ipsec', { label: 'IPsec', transport: 'other' }],
  ['gre', { label: 'GRE', transport: 'other' }],
  ['other_ip', { label: 'other IP protocols', transport: 'other' }],
  ['other', { label: 'unrecognised traffic', transport: null }],
]);

/** "HTTP text", "http-text" and "http_text" are one class. */
export function classKey(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}

/** "QUIC (quic)" for a built-in class, and the name itself otherwise. */
export function describeClass(name: string): string {
  const known = BUILT_IN_CLASSES.get(classKey(name));
  return known ? `${known.label} (${name})` : name;
}

export function isEncrypted(name: string): boolean {
  return /(^|_)(tls|ssl|https|ssh|sftp|scp|ftps|imaps|pop3s|smtps|ldaps|rdp|doh|encrypted)(_|$)/.test(classKey(name));
}

/** A firewall that decrypts TLS either does so for QUIC too, or blocks it so that clients fall back to TLS. */
export function isTlsOrQuic(name: string): boolean {
  return /(^|_)(tls|ssl|https|quic|http3)(_|$)/.test(classKey(name));
}
