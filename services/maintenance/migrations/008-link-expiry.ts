export const linkExpiry = 'ALTER TABLE shares ADD expires_at timestamptz;';
