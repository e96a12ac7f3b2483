"""The cities that can be named aloud. Any other is taken as typed, or as "parts unknown" when spoken."""

CITIES = """
Acapulco, Alexandria, Algiers, Amsterdam, Anchorage, Antwerp, Athens, Atlanta, Atlantic City, Auckland, Austin,
Baghdad, Baltimore, Bangkok, Barcelona, Beijing, Beirut, Belfast, Belgrade, Berlin, Bogota, Bombay, Boston,
Brooklyn, Brussels, Bucharest, Budapest, Buenos Aires, Cairo, Calcutta, Cape Town, Caracas, Casablanca,
Chicago, Cleveland, Copenhagen, Dakar, Dallas, Damascus, Delhi, Denver, Detroit, Dubai, Dublin, Edinburgh,
Florence, Frankfurt, Geneva, Gibraltar, Glasgow, Hamburg, Hanoi, Havana, Helsinki, Hollywood, Hong Kong,
Honolulu, Houston, Istanbul, Jakarta, Jerusalem, Johannesburg, Kansas City, Kathmandu, Key West, Kingston,
Kyoto, Lagos, Las Vegas, Lima, Lisbon, Liverpool, London, Los Angeles, Macau, Madrid, Manchester, Manila,
Marrakesh, Marseille, Melbourne, Memphis, Mexico City, Miami, Milan, Monaco, Monte Carlo, Montreal, Moscow,
Mumbai, Munich, Nairobi, Naples, New Orleans, New York, Odessa, Oslo, Palermo, Panama City, Paris,
Philadelphia, Portland, Prague, Reno, Reykjavik, Rio, Rio de Janeiro, Rome, Saigon, Saint Louis,
Saint Petersburg, San Diego, San Francisco, Santiago, Seattle, Seoul, Seville, Shanghai, Singapore, Stockholm,
Sydney, Tangier, Tehran, Tijuana, Timbuktu, Tokyo, Toronto, Trieste, Tunis, Vancouver, Venice, Vienna, Warsaw,
Washington, Zanzibar, Zurich
""".replace("\n", " ").strip().split(", ")  # fmt: skip
