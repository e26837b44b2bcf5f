{
    "stakes": 2,
    "handData": {
        "1": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Kh2 Qh1 8d3/Kd4 Ks4 Qs3 9d0 6s1/8h0 8s0 7c0 7s0 Ac2",
                "dead": "2d1 4s2 4c3 2s4",
                "win": 11.64
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "As4 9c3 3d4/5h2 5d0 4h2 4d0 Td1/6h0 6d1 Ah0 Tc3 3h0",
                "dead": "2c1 Kc2 7d3 6c4",
                "win": -12.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:02:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "2": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ac0 7h3 5d4/7d1 7c4 Ah3 Js2 3d0/9h0 9d2 Qh0 8h1 2h0",
                "dead": "4c1 5h2 As3 6s4",
                "win": -26.0
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Qd1 Qs2 3c4/Kh0 Kd0 5s3 3h3 2c0/4h4 4d1 4s0 Tc2 7s0",
                "dead": "6c1 6d2 Ks3 2s4",
                "win": 25.22
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:04:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "3": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": true,
                "rows": "Qd0 Qs0 8h0/6s0 5h0 4h0 3s0 2d0/Jd0 Td0 8d0 4d0 3d0",
                "dead": "4c0",
                "win": 40.74
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Kh1 Kd0 2s3/5d2 5c2 Ah0 Kc4 Jh4/7d1 7c0 7s3 Tc0 8c0",
                "dead": "2h1 Jc2 Qh3 5s4",
                "win": -42.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:06:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "4": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ah0 Tc3 6h3/9d1 9c0 5d1 5c2 6d0/Qh4 Qs0 8s2 7s0 4s4",
                "dead": "2c1 2s2 8d3 2d4",
                "win": -28.0
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Kd2 Kc1 7h3/9h3 9s0 7d1 7c0 Ts4/Ad0 As0 Jh0 Jc2 3h4",
                "dead": "3s1 5s2 Qd3 3c4",
                "win": 27.16
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:08:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "5": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": true,
                "rows": "Qc0 Jc0 9d0/3h0 3c0 3s0 Ah0 Ks0/6h0 6c0 6s0 7h0 7s0",
                "dead": "2h0 8d0",
                "win": 0.0
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Ad0 As4 8c4/7d0 7c0 5c1 5s1 3d3/Kh0 Kd3 Jh0 Jd2 Ts2",
                "dead": "Js1 9s2 4d3 Th4",
                "win": 0.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:10:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "6": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": true,
                "rows": "Kd0 Kc0 9s0/6s0 5h0 4d0 3h0 2h0/Qd0 Jd0 Th0 9h0 8d0",
                "dead": "5s0 8c0 5c0",
                "win": 38.8
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Ah4 7d3 2s3/9d0 9c1 8h2 8s4 Td0/7c1 7s2 Jc0 4c0 2c0",
                "dead": "7h1 4s2 2d3 3d4",
                "win": -40.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:12:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "7": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ks3 Qc2 8c4/6c1 6s2 4h1 4d4 Jd3/Ad0 Ac0 As0 5c0 5s0",
                "dead": "3d1 2s2 2h3 5h4",
                "win": 23.28
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Ah2 Kh1 4s3/8h1 7s4 6h4 3h0 2d3/9h0 9c0 9s0 Tc0 7d2",
                "dead": "6d1 4c2 Td3 Th4",
                "win": -24.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:14:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "8": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ac0 Ks0 Qd1/3h3 3c0 Kc4 Jd2 6d4/7h3 7d0 7s1 Kd2 Td0",
                "dead": "5h1 9s2 6c3 Kh4",
                "win": 11.64
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Qs4 9c3 5d3/2h0 2c2 2s0 Jh1 Jc0/3d2 3s0 Js4 8s0 6s1",
                "dead": "9h1 9d2 4c3 Th4",
                "win": -12.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:16:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "9": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ks2 Jc4 2s3/5d1 5c0 Tc0 6c2 3d0/Ah1 Kh4 8h0 7h0 3h3",
                "dead": "9h1 2d2 Kc3 Th4",
                "win": 19.4
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Kd0 Js4 6d3/Qd1 Qc1 7d0 6h0 4h3/3c2 3s0 Jh2 5s0 4s4",
                "dead": "8d1 8s2 As3 2c4",
                "win": -20.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:18:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "10": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ad0 Qc3 9h4/3h2 3c2 Qs4 Js0 9d3/Kh1 Kd0 Kc0 Ks0 5d1",
                "dead": "5s1 9s2 Th3 3d4",
                "win": 31.04
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "7h4 7d3 6h3/Jh0 Jd1 6d0 6s0 7s1/8d2 8c0 Ts2 5c0 4d4",
                "dead": "3s1 2c2 2s3 4s4",
                "win": -32.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:20:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "11": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ac2 Kc0 Qs4/2h0 2d1 2s0 Tc4 9c3/Jd2 Td0 6d1 5d3 4d0",
                "dead": "5s1 9d2 8h3 3s4",
                "win": 23.28
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Ah1 5h4 4s4/7c3 7s0 Qh3 6c2 2c0/Kh0 Kd1 Jc2 9h0 4h0",
                "dead": "8c1 3c2 Js3 Jh4",
                "win": -24.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:22:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "12": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "6d4 6c3 2c0/7h3 7s1 4h4 4d0 3s0/Jh0 Js2 9h1 9c2 Kh0",
                "dead": "5c1 8h2 4c3 2h4",
                "win": 13.58
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Ad1 4s4 2s4/Qd0 Qc0 Ah3 9d3 3d0/6h0 6s2 5h1 5s2 Th0",
                "dead": "Jc1 Jd2 3h3 Ac4",
                "win": -14.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:24:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "13": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Qh2 Tc4 7s4/Kc0 Ks0 2h1 2s0 8d3/Ad3 Ac0 9h1 9c0 Js2",
                "dead": "8s1 6c2 Kd3 6h4",
                "win": -10.0
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Kh2 Qc0 4s4/As3 Qd4 9s2 4d0 3s3/Ah1 Th0 8h0 7h1 5h0",
                "dead": "3h1 7c2 5s3 2c4",
                "win": 9.7
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:26:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "14": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ks1 6d4 4h3/5c2 5s0 4d0 4c0 Jc3/2h2 2d0 2c4 9h1 9d0",
                "dead": "Jd1 3c2 6h3 8s4",
                "win": 5.82
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "7d4 7s4 Kh2/8h3 8d3 5h2 5d0 7c0/Ah1 Ac0 As0 Ts0 6c1",
                "dead": "3s1 2s2 Qh3 4s4",
                "win": -6.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:28:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "15": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ac3 Js3 7d4/5h0 5d4 5c2 Th0 Ts0/8h2 8d0 8c1 8s1 2d0",
                "dead": "Ks1 Kh2 2h3 3h4",
                "win": 42.68
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Kd3 Qd4 Td4/Jd0 Jc0 7h3 7s0 6h2/9h1 9c0 9s2 3d1 3c0",
                "dead": "6c1 3s2 5s3 As4",
                "win": -44.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:30:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "16": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Kd2 Ts3 7c3/Jd4 Jc2 3c4 3s0 2d0/Ah0 Ac0 8d1 8c1 6h0",
                "dead": "Kc1 6c2 7d3 2s4",
                "win": -6.0
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Ks0 9c4 2c3/Th2 Td2 4h1 4d0 Js0/Jh4 8h3 7h0 3h0 2h1",
                "dead": "6d1 Qd2 4s3 3d4",
                "win": 5.82
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:32:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "17": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "2d4 2c4 Ks3/8d1 8c1 4h0 4s0 9c0/5d0 5c3 5s2 7d0 7s2",
                "dead": "Ad1 2h2 8s3 4d4",
                "win": 23.28
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Qd0 Qs4 Kd2/Kc3 Th0 9h3 4c0 3c4/Jh2 Js1 3h1 3s0 9s0",
                "dead": "6s1 5h2 6c3 6d4",
                "win": -24.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:34:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "18": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ah1 Jc4 5c3/6d0 6s0 4h2 4c2 2h4/Qc1 Qs0 2d3 2s0 8s0",
                "dead": "3d1 Ad2 Js3 6h4",
                "win": -12.0
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Td4 Ts3 9c4/Jh1 Jd1 6c0 4d2 3c3/Qh0 Qd0 7d0 7c0 Tc2",
                "dead": "5d1 3h2 7s3 8h4",
                "win": 11.64
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:36:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "19": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Kd1 Qd0 9c4/9d0 9s4 Ah1 7h3 2d3/Th2 Ts0 4d2 4s0 6s0",
                "dead": "3h1 Qh2 3c3 Qc4",
                "win": 11.64
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Ad0 Ac3 Jc3/Jd1 Js1 8h2 8s0 4h0/Kc0 Ks2 Tc0 9h4 7c4",
                "dead": "6c1 7d2 5c3 Jh4",
                "win": -12.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:38:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "20": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ac4 Kc3 Qh3/Td2 Tc0 6d0 6s0 4h4/Kd1 Jd2 5d0 4d0 2d1",
                "dead": "9c1 3s2 9s3 7h4",
                "win": 11.64
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "As4 Kh0 Qd1/6h2 6c2 Qc3 5c3 3c0/7d4 7c1 7s0 8s0 2s0",
                "dead": "Jh1 3h2 Ks3 Th4",
                "win": -12.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:40:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "21": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Qd0 9h3 4d3/7c0 7s2 Js1 9s1 6d0/Ah0 As2 2c4 2s4 Kh0",
                "dead": "8d1 5h2 5d3 3h4",
                "win": 11.64
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Qc3 Td4 4c4/Th0 Ts0 8c0 8s2 5c2/3d0 3s1 Qh3 Jd0 7h1",
                "dead": "6c1 4h2 6h3 9c4",
                "win": -12.0
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:42:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "22": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Kc2 9c4 3s3/Jd3 Jc2 Td0 9d4 3h0/Qh1 Qs0 2c1 2s0 8s0",
                "dead": "Ah1 9s2 4s3 6d4",
                "win": -6.0
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Qc4 7c3 4d2/Th1 Tc1 8c0 7s0 5s0/Kh4 Jh0 6h2 5h3 2h0",
                "dead": "9h1 3d2 Ks3 6s4",
                "win": 5.82
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:44:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "23": [
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ac2 Qs1 9h3/6d2 6c0 Ad3 4h0 3h0/7h1 7d0 3d4 3s4 8d0",
                "dead": "9c1 2c2 5d3 9s4",
                "win": -14.0
            },
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Ah1 5h3 3c4/Jh3 Jd0 Tc1 9d2 2d4/4d0 4c0 4s2 Qh0 Qd0",
                "dead": "2s1 6h2 6s3 Kc4",
                "win": 13.58
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:46:00",
    "roomId": "made-up"
}

{
    "stakes": 2,
    "handData": {
        "24": [
            {
                "playerId": "made-up-kim",
                "playerName": "Kim",
                "orderIndex": 0,
                "inFantasy": false,
                "rows": "Ah1 Kh0 8c3/Kd4 Kc3 Th2 5d4 4c0/Qh0 Qc0 7h1 7s0 Jd2",
                "dead": "Td1 6c2 8d3 5c4",
                "win": -16.0
            },
            {
                "playerId": "made-up-ann",
                "playerName": "Ann",
                "orderIndex": 1,
                "inFantasy": false,
                "rows": "Ac4 Ks0 Qs2/2h0 2c3 2s2 Jh3 9c1/6h0 6d0 6s0 Tc1 4h4",
                "dead": "3h1 8h2 Js3 2d4",
                "win": 15.52
            }
        ]
    },
    "price": "0.1EUR",
    "rules": "progressive17_nojokers",
    "endDateTime": "2026-05-08 20:48:00",
    "roomId": "made-up"
}
