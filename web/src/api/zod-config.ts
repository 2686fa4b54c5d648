import { z } from 'zod';

// Zod would otherwise probe for eval, which the content security policy forbids and reports.
z.config({ jitless: true });
