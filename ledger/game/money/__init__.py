"""Money: purses and the fund, shopping, wages, and stays in town."""
