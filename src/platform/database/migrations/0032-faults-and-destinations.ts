/** Where earlier attempts went is not known. Their deliveries take the URL that their webhook has now. */
export const faultsAndDestinations = (): string => `
  alter table messages add column fault text;
  alter table delivery_attempts add column url text;
  alter table deliveries add column url text;

  update deliveries set url = (select url from webhooks where webhooks.id = deliveries.webhook_id);
  update messages set fault = 'account' where status = 'failed' and server_reply like 'This workspace has not entered%';
`;
