DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]


def is_leap(year):
    return year % (400 if year % 100 == 0 else 4) == 0


def days_in_month(year, month):
    if month not in range(1, 13):
        raise ValueError("month")
    return DAYS[month - 1] + (month == 2 and is_leap(year))
