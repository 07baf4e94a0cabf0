double: main.c
	$(CC) -Wall -o double main.c
