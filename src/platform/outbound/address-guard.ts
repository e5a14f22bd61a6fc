import { type LookupAddress, lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { troubleText } from '../../domain/troubles.js';
import { isPublic, isWithin, type Network } from '../networks.js';

export class AddressNotAllowed extends Error {
  constructor(host: string) {
    super(troubleText('notPublic', host));
  }
}

export function mayReach(address: string, allowed: Network[]): boolean {
  return isPublic(address) || isWithin(address, allowed);
}

/** A literal address is never looked up, so it is judged apart. */
export function assertLiteralAllowed(url: URL, allowed: Network[]): void {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  if (isIP(host) && !mayReach(host, allowed)) throw new AddressNotAllowed(host);
}

/** The socket is given only addresses that passed, so a name cannot change its answer between check and use. */
export function guardedLookup(allowed: Network[]): LookupFunction {
  return (hostname, options, callback) => {
    lookup(hostname, { ...options, all: true }, (error, addresses: LookupAddress[]) => {
      if (error) return callback(error, []);
      const reachable = addresses.filter(({ address }) => mayReach(address, allowed));
      const [first] = reachable;
      if (!first) return callback(new AddressNotAllowed(hostname), []);
      return options.all ? callback(null, reachable) : callback(null, first.address, first.family);
    });
  };
}
