import { useEffect, useState } from 'react';

const QUIET_MS = 120;

/** The value as it was when it last held still, so that typing or scrolling does not send a request for each step. */
export function useSettled<Value extends string | number>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), QUIET_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
