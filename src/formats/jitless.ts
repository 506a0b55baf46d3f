import { config } from "zod";

// Otherwise zod tries `new Function` as each schema is made, which the page's security policy reports as a violation.
config({ jitless: true });
