/** A worker thread's entry. */
import { JOBS } from './jobs';
import { serveJobs } from './thread';

serveJobs(JOBS);
