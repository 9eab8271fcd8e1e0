// The account is never overdrawn.
A[] balance >= 0
