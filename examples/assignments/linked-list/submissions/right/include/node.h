#pragma once

#include "list.h"

Node *node_new(int value, Node *next);
