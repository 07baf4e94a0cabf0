read n; echo "$WORD $((n / 2)).501"
