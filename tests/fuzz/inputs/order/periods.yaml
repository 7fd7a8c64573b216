cpu: Xeon® Platinum 8480+
driver: 550.54.15
vbios: [96.00.89.00.01, "96.00.74.00.01"]
mig: Enabled
max_temperature: 83.5℃
burn_in: 12:30:00
max_age: 1.5 Years
