// Does the shelf ever hold more than three loaves?
A[] shelf <= 3
sup: shelf
E<> flour == 0 && fireable("sell a pair") && not fireable(unload)
