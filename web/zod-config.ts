// For code outside the application that runs in a page, such as a benchmark.
import './lib/zod-config';
