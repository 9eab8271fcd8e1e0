// The gate is closed whenever a train is on the crossing.
A[] Train.Crossing imply Gate.Closed
