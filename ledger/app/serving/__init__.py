"""What a server needs beside an App: the open campaign, lines that come over the network, and long jobs."""
