// Import this before any schema. Zod would otherwise compile code, which the content security policy forbids.
import { z } from 'zod';

z.config({ jitless: true });
