CFLAGS = -Wall -O2

main: main.o list.o
