// For the tests, which run the source. On Node 20, `--import tsx` reaches the main thread but not the threads that it starts.
import { register } from 'tsx/esm/api';

register();
