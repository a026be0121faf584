import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type * as v from 'valibot';
import type { Services } from '../services.ts';
import { discardRest } from './body.ts';

export type HttpEnv = { Bindings: HttpBindings };
export type Http = Context<HttpEnv>;

/** Decides who is calling, before any of the body is read. */
export interface Guard<Caller> {
  token: 'none' | 'optional' | 'session' | 'documents' | 'mono';
  identify(http: Http, services: Services): Promise<Caller>;
}

export interface Reader<Input> {
  from: 'nothing' | 'query' | 'json' | 'multipart';
  schema: v.GenericSchema;
  /** Reads and checks the input, and lends it to `act`. */
  read<Result>(http: Http, services: Services, act: (input: Input) => Promise<Result>): Promise<Result>;
}

interface Definition<Caller, Input, Reply extends v.ObjectEntries> {
  method: 'GET' | 'POST' | 'PUT';
  path: string;
  summary: string;
  guard: Guard<Caller>;
  input: Reader<Input>;
  /** The fields of a success, beside `status` and `message`. */
  reply: Reply;
  handle(
    services: Services,
    input: Input,
    caller: Caller,
  ): Promise<NoInfer<v.InferOutput<v.ObjectSchema<Reply, undefined>>> & { message: string }>;
}

/** One entry of the API. The router and the OpenAPI document are both made from these. */
export interface Call extends Omit<Definition<unknown, unknown, v.ObjectEntries>, 'handle'> {
  respond(http: Http, services: Services): Promise<Response>;
}

export function call<Caller, Input, Reply extends v.ObjectEntries>(
  definition: Definition<Caller, Input, Reply>,
): Call {
  return {
    ...definition,
    async respond(http, services) {
      try {
        const caller = await definition.guard.identify(http, services);
        const reply: object = await definition.input.read(http, services, (input) =>
          definition.handle(services, input, caller),
        );
        return http.json({ status: 'success', ...reply });
      } catch (error) {
        await discardRest(http.env.incoming, definition.input.from === 'multipart', error);
        throw error;
      }
    },
  };
}

export const anyone: Guard<undefined> = { token: 'none', identify: async () => undefined };

export function bearerToken(http: Http): string | undefined {
  return /^Bearer +(\S+)$/i.exec(http.env.incoming.headers.authorization ?? '')?.[1];
}
