import type { z } from 'zod';
import type { Call, Contract, Route } from '../route.js';

/**
 * The caller of a signing route is the link's token. The contract has the body as it is read, since the schemas take
 * many spellings of a value and so leave its input type open.
 */
export function signingRoute<
  Method extends Route<string>['method'],
  Path extends string,
  Answer,
  Query extends z.ZodType = z.ZodUndefined,
  Body extends z.ZodType = z.ZodUndefined,
>(route: {
  method: Method;
  path: Path;
  query?: Query;
  body?: Body;
  status?: number;
  handle(call: Call<string, z.output<Query>, z.output<Body>>): Promise<Answer>;
}): Route<string> & Contract<`${Method} ${Path}`, z.output<Query>, z.output<Body>, Answer> {
  return route as never;
}
