"""Hand tracking: sensor frames turned into pointers, dwells and strikes on an air drum."""
