// An upgrade does not change how a company's contracts look. New workspaces are created with it on.
export const pageStamp = (): string => `
  alter table workspaces add column page_stamp boolean not null default false;
`;
