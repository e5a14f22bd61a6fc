import { expect, test } from 'vitest';
import { parseNetwork } from '../platform/networks.js';
import { clientOf } from './client.js';

const PROXIES = [parseNetwork('10.0.0.0/8')];
const from = (remoteAddress, headers = {}, encrypted = false) =>
  clientOf({ remoteAddress, remotePort: 4000, encrypted }, headers, PROXIES);

test.each([
  ['loopback', from('::ffff:127.0.0.1'), true],
  ['loopback with a forwarding header', from('127.0.0.1', { 'x-forwarded-proto': 'https' }), false],
  ['a stranger', from('203.0.113.7'), false],
  ['a stranger who claims HTTPS', from('203.0.113.7', { 'x-forwarded-proto': 'https' }), false],
  ['a stranger over TLS', from('203.0.113.7', {}, true), true],
  ['a proxy that says HTTPS', from('10.0.0.2', { 'x-forwarded-proto': 'https' }), true],
  ['a proxy that says HTTP, over TLS', from('10.0.0.2', { 'x-forwarded-proto': 'http' }, true), false],
])('whether a request from %s counts as HTTPS', (_who, client, secure) => expect(client.secure).toBe(secure));

test.each([
  ['203.0.113.7', '198.51.100.1', { address: '203.0.113.7', port: 4000, untrustedProxy: true, relayed: true }],
  [
    '10.0.0.2',
    '198.51.100.1, 203.0.113.7',
    { address: '203.0.113.7', port: null, untrustedProxy: false, relayed: false },
  ],
  ['10.0.0.2', '10.9.9.9, 203.0.113.7:5123, 10.0.0.3', { address: '203.0.113.7', port: 5123 }],
  ['10.0.0.2', '[2001:db8::7]:5123', { address: '2001:db8::7', port: 5123 }],
  ['10.0.0.2', '<script>', { address: '10.0.0.2', relayed: true }],
])('the address of %s forwarding for %s', (peer, forwardedFor, expected) => {
  expect(from(peer, { 'x-forwarded-for': forwardedFor })).toMatchObject(expected);
});
