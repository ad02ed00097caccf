// Keeps the names that were given to clusters in this browser, and hands them to a new session.
export default function ({ data, setTriggerValue }) {
  const PREFIX = "teenlens-cluster-name-";
  const read = (key) => JSON.parse(localStorage.getItem(PREFIX + key));
  try {
    for (const [key, given] of Object.entries(data.given)) {
      // Another tab may have given a later name.
      if (!(read(key)?.[0] > given[0])) localStorage.setItem(PREFIX + key, JSON.stringify(given));
    }
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const kept = keys.map((key) => read(key.slice(PREFIX.length)));
    if (data.asks && kept.length) setTriggerValue("kept", kept);
  } catch {
    // A browser may forbid storage. The session and the address still hold the names.
  }
}
