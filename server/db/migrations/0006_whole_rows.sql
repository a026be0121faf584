-- A draft is just over the 2 kB at which PostgreSQL would compress it and move it out of its row at every save.
ALTER TABLE "applications" SET (toast_tuple_target = 8160);
