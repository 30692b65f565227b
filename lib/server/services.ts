/** The stores and the queue behind the routes. */
export type Services = Record<string, never>;
